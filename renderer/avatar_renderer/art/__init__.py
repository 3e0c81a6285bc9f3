"""The drawings, one module for each part of a portrait. Light falls from the upper left."""
