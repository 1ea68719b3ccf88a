"""The cache on disk, which only the command line turns on."""

from rulewright.base.cache import CACHE

disk_cache = CACHE.on_disk
