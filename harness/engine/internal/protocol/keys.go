package protocol

import "strings"

// KeyPrefix makes a key's name into a tour's action, as in "key:space".
const KeyPrefix = "key:"

// Keys returns the name of every key, those that games use most first.
func Keys() []string {
	return strings.Fields(`
		left right up down space enter escape tab
		a b c d e f g h i j k l m n o p q r s t u v w x y z
		0 1 2 3 4 5 6 7 8 9
		f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
		backspace delete insert home end pageup pagedown shift control alt
		minus equal comma period slash backslash semicolon quote backquote leftbracket rightbracket`)
}
