"""Install, start, watch and stop the processes that make up a site."""
