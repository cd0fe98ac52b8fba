-- Fits the window's picture to the frame, centred on black. Each pixel is the mean
-- of what it covers, in integers: a whole scale repeats pixels exactly, and any
-- other blends only the pixels that straddle an edge.
local ffi, bit = require("ffi"), require("bit")
local band, bor, rshift, floor = bit.band, bit.bor, bit.rshift, math.floor
local fit = { width = tonumber(os.getenv("TICKSHOT_WIDTH")), height = tonumber(os.getenv("TICKSHOT_HEIGHT")) }

-- Returns where a window lies in the frame: left, top, width and height.
function fit.place(width, height)
	local scale = math.min(fit.width / width, fit.height / height)
	width, height = math.max(floor(width * scale + 0.5), 1), math.max(floor(height * scale + 0.5), 1)
	return floor((fit.width - width) / 2), floor((fit.height - height) / 2), width, height
end

-- Calls visit(to, from, weight) for each source pixel under each target pixel,
-- along one axis. A target pixel's weights add up to 256.
local function eachTap(sources, targets, visit)
	for to = 0, targets - 1 do
		local start, given = to * sources, 0
		for from = floor(start / targets), floor((start + sources - 1) / targets) do
			local share = floor(math.min((from + 1) * targets - start, sources) * 256 / sources + 0.5)
			visit(to, from, share - given)
			given = share
		end
	end
end

-- Two channels are weighed at once, each in 16 bits of a word.
local lanes, half = 0x00ff00ff, 0x00800080

local function scale(source, sourceWidth, sourceHeight)
	local left, top, width, height = fit.place(sourceWidth, sourceHeight)
	local frame = ffi.new("int32_t[?]", fit.width * fit.height)
	local across, taps = ffi.new("int32_t[?]", 3 * (sourceWidth + width)), 0
	eachTap(sourceWidth, width, function(to, from, weight)
		across[taps], across[taps + 1], across[taps + 2] = 2 * to, from, weight
		taps = taps + 3
	end)
	local rowBytes = 8 * width
	local row, sums = ffi.new("int32_t[?]", 2 * width), ffi.new("int32_t[?]", 2 * width)
	local rowOf, summed = nil, 0

	local function scaleRow(y)
		local pixels = source + y * sourceWidth
		ffi.fill(row, rowBytes)
		for i = 0, taps - 1, 3 do
			local to, pixel, weight = across[i], pixels[across[i + 1]], across[i + 2]
			row[to] = bit.tobit(row[to] + band(pixel, lanes) * weight)
			row[to + 1] = row[to + 1] + band(rshift(pixel, 8), 0xff) * weight
		end
		for i = 0, 2 * width - 1 do
			row[i] = band(rshift(row[i] + half, 8), lanes)
		end
		rowOf = y
	end

	eachTap(sourceHeight, height, function(to, from, weight)
		if weight == 0 then
			return
		elseif rowOf ~= from then
			scaleRow(from)
		end
		for i = 0, 2 * width - 1 do
			sums[i] = bit.tobit(sums[i] + row[i] * weight)
		end
		summed = summed + weight
		if summed == 256 then
			local pixels = frame + (top + to) * fit.width + left
			for x = 0, width - 1 do
				pixels[x] = bor(band(rshift(sums[2 * x] + half, 8), lanes), band(sums[2 * x + 1] + half, 0xff00), 0xff000000)
			end
			ffi.fill(sums, rowBytes)
			summed = 0
		end
	end)
	return frame
end

-- Returns the frame's pixels for an ImageData. They may be its own.
function fit.frame(picture)
	local pixels, width, height = ffi.cast("int32_t*", picture:getPointer()), picture:getDimensions()
	if width == fit.width and height == fit.height then
		return pixels
	end
	return scale(pixels, width, height)
end

return fit
