"""The crew's members and their approved looks, with import and export."""
