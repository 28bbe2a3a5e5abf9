var fromFile = `file sees ${shared}`;
