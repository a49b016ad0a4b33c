"""What every topic shares: graph conversion, argument checks, seeds, notices, sweeps."""
