package pngfile

const modulus = 65521

// adler returns the checksum that hash/adler32 does, but passes over the zeros
// that make up most of a filtered frame.
func adler(data []byte) uint32 {
	var zeros [block]byte
	low, high := uint64(1), uint64(0)
	for len(data) > 0 {
		// The sums of this many bytes are far from overflowing.
		part := data[:min(len(data), 1<<20)]
		data = data[len(part):]
		for ; len(part) >= block; part = part[block:] {
			if sameBlock((*[block]byte)(part), &zeros) {
				high += block * low
				continue
			}
			for _, b := range part[:block] {
				low += uint64(b)
				high += low
			}
		}
		for _, b := range part {
			low += uint64(b)
			high += low
		}
		low, high = low%modulus, high%modulus
	}
	return uint32(high<<16 | low)
}

// joinAdler returns the Adler-32 checksum of two texts, given that of each and
// the length of the second.
func joinAdler(first, second uint32, secondLength int) uint32 {
	carried := uint64(first&0xffff) + modulus - 1
	low := (carried + uint64(second&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + carried*uint64(secondLength)) % modulus
	return uint32(high<<16 | low)
}
