-- Describes a frame's labels and panels, as docs/protocol.md has them.
local layout = import("layout")
local legible = {}

local function round(value)
	return math.floor(value + 0.5)
end

-- The protocol has a limit, and a game may dim everything with a rectangle of any size.
local farthest = 2 ^ 24

local function pixels(area)
	local function start(at) return at > -farthest and round(math.min(at, farthest)) or -farthest end
	local function finish(at) return at < farthest and round(math.max(at, -farthest)) or farthest end
	local x, y = start(area.left), start(area.top)
	return { x, y, finish(area.right) - x, finish(area.bottom) - y }
end

local function text(label)
	local described = { text = label.text, size = round(label.size * 100) / 100, box = pixels(label), clip = label.clip and pixels(label.clip) }
	if label.color then
		described.color = {}
		for i, level in ipairs(label.color) do
			described.color[i] = round(255 * math.max(0, math.min(level, 1)))
		end
	end
	for i, line in ipairs(label.lines or {}) do
		described.lines = described.lines or {}
		described.lines[i] = pixels(line)
	end
	return described
end

-- Returns how many of the labels come before a panel, or nil if it covers none. A picture
-- may be transparent anywhere, so it counts only if it is the ground of a later text.
local function labelsBefore(panel, labels)
	local covers, holds, before = false, not panel.picture, #labels
	for i, label in ipairs(labels) do
		if layout.touches(label, panel.left, panel.top, panel.right - panel.left, panel.bottom - panel.top) then
			if label.order > panel.order then
				holds, before = true, math.min(before, i - 1)
			elseif i <= before then
				covers = true
			end
		end
	end
	return covers and holds and before or nil
end

-- Returns the texts and the panels. toFrame maps a point of the window to the frame.
function legible.describe(marks, toFrame)
	local texts, panels = {}, {}
	for i, label in ipairs(marks.labels) do
		texts[i] = text(layout.moved(label, toFrame))
	end
	for _, panel in ipairs(marks.panels) do
		local after = labelsBefore(panel, marks.labels)
		panels[#panels + 1] = after and { box = pixels(layout.bounds(panel, toFrame)), after = after }
	end
	return texts, panels
end

return legible
