"""The parts of the network, one in a file. Equation numbers are those of the KEGI paper."""
