#pragma once

#include "core/engine/image/color.h"

#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

struct Series {
    enum class Kind {
        Steps, ///< Each value holds until the next.
        Line,
        Band,     ///< From `y` to `upper`.
        Area,     ///< From 0 to `y`.
        Segments, ///< Straight lines, each between two points. Style 1 is thick.
        Label,    ///< Its name, at one point: centred on it, or in style -1 to the left and in style 1 to the
                  ///< right.
        Box,      ///< At one x; `y` is the least, the quartiles and the greatest.
        Bars,
        Dots,   ///< Small, each in its own colour.
        Markers ///< Large and ringed, each in its own colour.
    };

    Kind kind = Kind::Line;
    std::string name = {}; ///< Unnamed series stay out of the legend.
    Color color{};
    int style = 0; ///< Tells curves apart without colour: a dash pattern and a marker, or a bar's fill.
    std::vector<double> x = {};
    std::vector<double> y = {};
    std::vector<Color> colors = {};
    std::vector<double> upper = {};

    void addSegment(std::pair<double, double> from, std::pair<double, double> to)
    {
        x.insert(x.end(), {from.first, to.first});
        y.insert(y.end(), {from.second, to.second});
    }

    bool operator==(const Series&) const = default;
};

struct Axis {
    std::string label;
    bool logarithmic = false;
    std::vector<std::string> categories = {}; ///< Names in place of 0, 1, 2 and so on.

    bool operator==(const Axis&) const = default;
};

/// A plot as plain data.
struct Chart {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series = {};
    bool isDiagram = false; ///< It has no axes, and only draws and labels.

    /// Adds a category, with a bar in the first series.
    void addBar(const std::string& category, double value, Color color)
    {
        series.front().x.push_back(static_cast<double>(x.categories.size()));
        series.front().y.push_back(value);
        series.front().colors.push_back(color);
        x.categories.push_back(category);
    }

    bool operator==(const Chart&) const = default;
};

/// How a chart goes into a file. What is not given suits the chart.
struct PlotLayout {
    static constexpr int leastSide = 400;
    static constexpr int mostSide = 8000;

    std::optional<int> width = std::nullopt; ///< In pixels of a PNG.
    std::optional<int> height = std::nullopt;
    std::optional<std::string> title = std::nullopt; ///< Empty for none.
};

} // namespace swarmseg
