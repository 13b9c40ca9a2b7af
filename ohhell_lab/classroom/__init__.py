"""A class: pupils, polls, duplicates, pooled experiments and result codes."""
