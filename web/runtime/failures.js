// Tells a lack of memory from any other failure. Browsers have no type for it, only their wordings.

const NO_MEMORY = /MemoryError|out of (executable )?memory|allocation failed|(not|to) (allocate|grow memory)/i;

export const lacksMemory = (error) => NO_MEMORY.test(error);
