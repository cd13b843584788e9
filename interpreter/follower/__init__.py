"""Keeps, for one seat, a whole game that fits what it has seen. Only `record.py` reads the real one."""
