"""Reading the sheets that clubs keep: bytes to cells, cells to entries, entries to pads."""
