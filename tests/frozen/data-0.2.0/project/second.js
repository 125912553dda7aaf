// Made in second
