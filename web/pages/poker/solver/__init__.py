"""The equilibrium of a river spot or a toy game, and the exploit of a fixed strategy."""
