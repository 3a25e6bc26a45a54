"""Recipes for committed data and pictures: `./run tool NAME`."""
