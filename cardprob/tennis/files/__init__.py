"""Files of results, ratings and fixtures, as people save them."""
