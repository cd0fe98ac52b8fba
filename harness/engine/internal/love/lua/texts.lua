-- Follows texts to the screen. The screen, each Canvas and each Text has a list of
-- labels, and drawing one of them carries its labels to the target. In a shot's frame the
-- panels, which may cover a text, are followed too.
local layout, owners, patch = import("layout"), import("owners"), import("patch")
local graphics = love.graphics
local texts = { followsPanels = false }

-- Games replace getters such as getDimensions and getColor, so only LÖVE's own are asked.
local screen, real = {}, patch.copy(graphics)
local labels, panels = setmetatable({}, { __mode = "k" }), {}
-- Labels and panels are numbered in the order of drawing.
local drawn = 0
-- What each Text was told, since its font can change afterwards.
local entries = setmetatable({}, { __mode = "k" })
-- A canvas that is never cleared keeps its latest texts.
local mostLabels = 4096
local stencilling = false

local function is(value, kind)
	return type(value) == "userdata" and value:typeOf(kind)
end

local function target()
	local canvas = real.getCanvas()
	while type(canvas) == "table" do
		canvas = canvas[1]
	end
	return canvas or screen
end

local function shows(label, surface)
	local x, y, width, height = real.getScissor()
	return label.size > 0 and (not x or layout.touches(label, x, y, width, height))
		and layout.touches(label, 0, 0, (surface == screen and real or surface).getDimensions(surface))
end

-- A shader or a blend mode makes the colour unknown.
local function tinted(color)
	if color and not real.getShader() and real.getBlendMode() == "alpha" then
		local r, g, b, a = real.getColor()
		return { color[1] * r, color[2] * g, color[3] * b, color[4] * a }
	end
end

local function paints()
	return not stencilling and select(4, real.getColor()) > 0
end

local function recordPanel(area, place, picture)
	if not (texts.followsPanels and paints()) then
		return
	end
	local surface, panel = target(), layout.bounds(area, function(x, y)
		return real.transformPoint(place(x, y))
	end)
	if real.getScissor() then
		panel = layout.within(panel, real.getScissor())
	end
	drawn, panels[surface] = drawn + 1, panels[surface] or {}
	panel.order, panel.picture = drawn, picture
	table.insert(panels[surface], panel)
end

local function record(label, place)
	if not (label and paints()) then
		return
	end
	local surface = target()
	label = layout.moved(label, function(x, y)
		return real.transformPoint(place(x, y))
	end)
	if shows(label, surface) then
		local list = labels[surface] or {}
		labels[surface] = list
		local key = table.concat({ label.text, label.left, label.top, label.right, label.bottom }, "\0")
		drawn = drawn + 1
		label.order, label.color = drawn, tinted(label.color)
		label.clip = real.getScissor() and layout.within(label.clip, real.getScissor()) or label.clip
		if list[key] then
			list[key].order, list[key].color, list[key].clip = label.order, label.color, label.clip
		else
			list[key], label.key, list[#list + 1] = label, key, label
			if #list > mostLabels then
				list[table.remove(list, 1).key] = nil
			end
		end
	end
end

local function withFont(first, ...)
	if is(first, "Font") then
		return first, ...
	end
	return real.getFont(), first, ...
end

local function recordPrint(text, font, ...)
	record(layout.label(text, font), layout.placement(...))
end

local function recordPrintf(text, font, x, y, limit, align, ...)
	if is(x, "Transform") then
		record(layout.label(text, font, y, limit), layout.placement(x))
	else
		record(layout.label(text, font, limit, align), layout.placement(x, y, ...))
	end
end

local function recordText(object, ...)
	local place = layout.placement(...)
	for _, entry in ipairs(entries[object]) do
		local label = layout.label(entry.text, object:getFont(), entry.limit, entry.align)
		record(label and layout.moved(label, entry.place), place)
	end
end

-- Returns where a texture is put, and the part of it that is drawn.
local function placed(texture, quad, ...)
	if is(quad, "Quad") then
		return layout.placement(...), quad:getViewport()
	end
	return layout.placement(quad, ...), 0, 0, texture:getDimensions()
end

local function recordCanvas(canvas, ...)
	local place, x, y, width, height = placed(canvas, ...)
	local function fromCanvas(px, py)
		return place(px - x, py - y)
	end
	local carried, waiting = 0, panels[canvas] or {}
	local function carryPanels(before)
		while waiting[carried + 1] and waiting[carried + 1].order < before do
			carried = carried + 1
			recordPanel(layout.within(waiting[carried], x, y, width, height), fromCanvas, waiting[carried].picture)
		end
	end
	for _, label in ipairs(labels[canvas]) do
		carryPanels(label.order)
		if layout.touches(label, x, y, width, height) then
			record(label, fromCanvas)
		end
	end
	carryPanels(math.huge)
end

local function forget()
	local x, y, width, height = real.getScissor()
	local kept = {}
	for _, label in ipairs(x and labels[target()] or kept) do
		if not layout.touches(label, x, y, width, height) then
			kept[label.key], kept[#kept + 1] = label, label
		end
	end
	labels[target()], panels[target()] = kept, x and panels[target()]
	if owners.tracing then
		owners.clear()
	end
end

local function patchDrawing()
	function graphics.print(text, ...)
		real.print(text, ...)
		recordPrint(text, withFont(...))
	end
	function graphics.printf(text, ...)
		real.printf(text, ...)
		recordPrintf(text, withFont(...))
	end
	function graphics.draw(drawable, ...)
		real.draw(drawable, ...)
		if entries[drawable] then
			recordText(drawable, ...)
		elseif labels[drawable] then
			recordCanvas(drawable, ...)
		elseif texts.followsPanels and is(drawable, "Image") then
			local place, _, _, width, height = placed(drawable, ...)
			recordPanel({ left = 0, top = 0, right = width, bottom = height }, place, true)
		end
	end
	function graphics.rectangle(...)
		real.rectangle(...)
		local mode, x, y, width, height = ...
		if texts.followsPanels and mode == "fill" then
			recordPanel({ left = x, top = y, right = x + width, bottom = y + height }, layout.placement())
		end
	end
	function graphics.clear(...)
		real.clear(...)
		if ... ~= false then
			forget()
		end
	end
	function graphics.stencil(...)
		local tracing = owners.tracing
		stencilling, owners.tracing = true, false
		real.stencil(...)
		stencilling, owners.tracing = false, tracing
	end
end

local function patchTextObjects()
	local methods = patch.methods("Text")
	local text = patch.copy(methods)
	local function entry(content, limit, align, ...)
		local x = ...
		local place = is(x, "Transform") and layout.placement(x:clone()) or layout.placement(...)
		return { text = content or "", limit = limit, align = align, place = place }
	end
	function graphics.newText(font, content)
		local object = real.newText(font, content)
		entries[object] = { entry(content) }
		return object
	end
	function methods:set(...)
		text.set(self, ...)
		entries[self] = { entry((...)) }
	end
	function methods:setf(content, limit, align)
		text.setf(self, content, limit, align)
		entries[self] = { entry(content, limit, align) }
	end
	function methods:add(content, ...)
		local index = text.add(self, content, ...)
		table.insert(entries[self], entry(content, nil, nil, ...))
		return index
	end
	function methods:addf(...)
		local index = text.addf(self, ...)
		table.insert(entries[self], entry(...))
		return index
	end
	function methods:clear()
		text.clear(self)
		entries[self] = {}
	end
end

function texts.install()
	layout.patchFonts()
	patchDrawing()
	patchTextObjects()
end

-- Returns the labels and panels that are on the screen as a frame ends.
function texts.onScreen()
	local marks = { labels = { unpack(labels[screen] or {}) }, panels = panels[screen] or {} }
	panels = {}
	return marks
end

return texts
