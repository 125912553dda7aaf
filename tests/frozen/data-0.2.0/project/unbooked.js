// Made in unbooked
