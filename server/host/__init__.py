"""The page for whoever started Bones: who may join, the tournaments, backups, and stopping."""
