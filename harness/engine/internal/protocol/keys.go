package protocol

// KeyPrefix makes a key's name into a tour's action, as in "key:space".
const KeyPrefix = "key:"
