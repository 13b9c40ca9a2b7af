"""Panels: clicks in, drawings out. They hold no rule and no statistic of their own."""
