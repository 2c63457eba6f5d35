"""The best plan in one suit, for a declarer who does not see the defenders' cards."""
