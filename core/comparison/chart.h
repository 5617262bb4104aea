#pragma once

#include "core/image/color.h"

#include <vector>

namespace swarmseg {

struct Series {
    enum class Kind {
        Steps, ///< Each value holds until the next.
        Line,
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

    bool operator==(const Chart&) const = default;
};

} // namespace swarmseg
