"""A folder for each game, and in it a folder for each tool. `web/tools.py` lists them."""
