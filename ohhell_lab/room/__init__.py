"""Who is here: names, the register, and handing a place back."""
