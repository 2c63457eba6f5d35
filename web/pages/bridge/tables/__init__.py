"""One hand out of the whole pack, and the numbers of hands and deals."""
