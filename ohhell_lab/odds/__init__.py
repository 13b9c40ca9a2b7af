"""Questions about Oh Hell, answered by simulation or by counting."""
