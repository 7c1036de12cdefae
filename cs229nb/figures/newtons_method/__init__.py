"""Figures for Newton's method, a module each."""
