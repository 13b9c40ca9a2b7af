"""Who plays. Each bot is written once, over a batch; at the table, one View is a batch of one."""
