// QSvgGenerator knows no layers, and writes several times as many bytes for a curve.
#include "core/engine/base/numbers.h"
#include "core/formats/outlines/poster.h"

#include <format>

namespace swarmseg {
namespace {

/// Each curve begins at an absolute place, and goes on in relative steps.
std::string svgDataOf(const CurvePath& path)
{
    std::string text;
    CurvePath::Point pen{};
    char lastCommand = 0;
    path.forEachStep([&](CurvePath::Verb verb, std::span<const CurvePath::Point> points) {
        const char command = std::array{'M', 'l', 'c'}[std::to_underlying(verb)];
        if (command == 'M') {
            text += text.empty() ? "\n" : "z\n";
            pen = {};
        }
        bool needsGap = std::exchange(lastCommand, command) == command;
        text.append(needsGap ? 0 : 1, command);
        for (const CurvePath::Point& point : points) {
            for (const std::int64_t step : {point[0] - pen[0], point[1] - pen[1]}) {
                text.append(std::exchange(needsGap, true) && step >= 0 ? 1 : 0, ' ');
                appendNumber(text, step);
            }
        }
        pen = points.back();
    });
    return text + 'z';
}

void putSvgData(QIODevice& device, const std::vector<CurvePath>& parts)
{
    putInOrder(device, parts.size(), [&](std::size_t part) { return svgDataOf(parts[part]); });
}

std::string svgLayerStart(const std::string& id, const std::string& name)
{
    return std::format(
        R"x(<g id="{0}" inkscape:groupmode="layer" inkscape:label="{1}" transform="scale({2})"><title>{1}</title>)x",
        id, printableText(name).toHtmlEscaped().toStdString(), 1.0 / CurvePath::stepsPerPixel);
}

void putSvgUnderlay(QIODevice& device, const Poster& poster)
{
    const std::string frame =
        std::format("M0 0H{}V{}H0z", std::int64_t{poster.width} * CurvePath::stepsPerPixel,
                    std::int64_t{poster.height} * CurvePath::stepsPerPixel);
    put(device, R"(<defs><clipPath id="counted"><path clip-rule="evenodd" d=")" + frame);
    putSvgData(device, poster.curves.front());
    put(device, "\"/></clipPath></defs>\n" + svgLayerStart("underlay", Poster::underlayName));
    put(device,
        std::format(
            R"x(<g clip-path="url(#counted)" stroke-width="{}" stroke-linejoin="bevel"><path fill="{}" d="{}"/>)x",
            poster.underlayStroke(), toHex(poster.underlayColor()), frame));
    for (const ShownClass& layer : poster.layers) {
        put(device,
            std::format(R"(<use xlink:href="#shape-{}" stroke="{}"/>)", layer.id, toHex(layer.color)) + '\n');
    }
    put(device, "</g></g>\n");
}

} // namespace

void writeSvg(QIODevice& device, const Poster& poster)
{
    const auto [across, down] = poster.sizeInInches();
    const auto lengthOf = [&](int pixels, double inches) {
        return poster.dpi ? toText(millimetresInInch * inches, 7) + "mm" : std::to_string(pixels);
    };
    put(device, std::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
 width="{}" height="{}" viewBox="0 0 {} {}" preserveAspectRatio="none">
<desc>{}</desc>
)",
                            lengthOf(poster.width, across), lengthOf(poster.height, down), poster.width,
                            poster.height, poster.provenance.text()));
    if (poster.layers.size() > 1) {
        putSvgUnderlay(device, poster);
    }
    for (const ShownClass& layer : poster.layers) {
        put(device, svgLayerStart(std::format("class-{}", layer.id), layer.name()) +
                        std::format(R"(<path id="shape-{}" fill="{}" fill-rule="evenodd" d=")", layer.id,
                                    toHex(layer.color)));
        putSvgData(device, poster.curves[layer.id]);
        put(device, "\"/></g>\n");
    }
    put(device, "</svg>\n");
}

} // namespace swarmseg
