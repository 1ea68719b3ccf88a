"""A reader for each format. Each gives grids, and is imported only when its format comes."""
