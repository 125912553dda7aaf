// Made in forgotten
