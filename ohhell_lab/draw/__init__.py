"""Cards, tables, score sheets and charts, as SVG and HTML text."""
