"""What every model shares: parameters, checks of input, saving and loading."""
