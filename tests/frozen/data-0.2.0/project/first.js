// Made in first
