package pngfile

const (
	adlerModulus = 65521
	adlerOfEmpty = 1
)

// adler continues an Adler-32 checksum. It sums eight bytes at a time, since
// hash/adler32, at one, took an eighth of the time to decode a file.
func adler(sum uint32, data []byte) uint32 {
	const block = 128 // the most whose sums fit lanes of 16 bits
	low, high := uint64(sum&0xffff), uint64(sum>>16)
	for ; len(data) >= block; data = data[block:] {
		var even, odd, evenTotals, oddTotals uint64
		for i := 0; i < block; i += 16 {
			pair := (*[16]byte)(data[i:block])
			first, second := load64(pair[:], 0), load64(pair[:], 8)
			even, odd = even+first&byteLanes, odd+first>>8&byteLanes
			evenTotals, oddTotals = evenTotals+even, oddTotals+odd
			even, odd = even+second&byteLanes, odd+second>>8&byteLanes
			evenTotals, oddTotals = evenTotals+even, oddTotals+odd
		}
		// The totals count each byte as the first of its word, which is too often by its place in that.
		const ones, places = 0x0001_0001_0001_0001, 0x0000_0001_0002_0003
		excess := 2*((even+odd)*places>>48) + odd*ones>>48
		high = (high + block*low + 8*(sumLanes(evenTotals)+sumLanes(oddTotals)) - excess) % adlerModulus
		low = (low + (even+odd)*ones>>48) % adlerModulus
	}
	for _, b := range data {
		low += uint64(b)
		high += low
	}
	return uint32(high%adlerModulus<<16 | low%adlerModulus)
}

func sumLanes(lanes uint64) uint64 {
	const halves = 0x0000ffff_0000ffff
	return (lanes&halves + lanes>>16&halves) * (1<<32 + 1) >> 32
}

// joinAdlers returns the checksum of two texts, from that of each and the
// length of the second, so that each band can be summed on its own core.
func joinAdlers(first, second uint32, secondLength int) uint32 {
	carried := uint64(first&0xffff) + adlerModulus - 1
	low := (carried + uint64(second&0xffff)) % adlerModulus
	high := (uint64(first>>16) + uint64(second>>16) + carried*uint64(secondLength)) % adlerModulus
	return uint32(high<<16 | low)
}
