"""Commands for developers. The package never imports them."""
