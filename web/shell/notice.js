// The one line that says what the page is waiting for, or why it has stopped.

const notice = document.getElementById("notice");

/** Shows the part of the notice with this id, or none. */
export function notify(id, loaded = 0, total = 1) {
  notice.hidden = !id;
  for (const part of notice.children) part.hidden = part.id !== id;
  notice.querySelector("#downloading progress").value = loaded / total;
  notice.querySelector("#megabytes").textContent = Math.round(loaded / 1e6);
}

/** Puts the notice where an answer would be; without such a place, it floats. */
export function placeNotice(place) {
  if (place) place.replaceChildren(notice);
  else document.querySelector("main").after(notice);
}
