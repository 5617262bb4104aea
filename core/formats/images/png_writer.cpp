#include "core/formats/images/png_writer.h"

#include "core/engine/base/errors.h"
#include "core/engine/render/renderer.h"
#include "core/formats/images/png_encoder.h"

#include <QtEndian>
#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace swarmseg {
namespace {

constexpr std::uint8_t noFilter = 0;
constexpr std::uint8_t subFilter = 1;

/// The first of a byte's values is in its highest bits.
template <std::size_t PerByte>
void packIndices(const ClassId* classes, std::span<std::uint8_t> packed)
{
    for (std::uint8_t& byte : packed) {
        unsigned bits = 0;
        for (std::size_t i = 0; i < PerByte; ++i) {
            bits = bits << (8 / PerByte) | *classes++;
        }
        byte = static_cast<std::uint8_t>(bits);
    }
}

void packGreys(const ClassId* classes, std::span<std::uint8_t> packed)
{
    qToBigEndian<ClassId>(classes, std::ssize(packed) / 2, packed.data());
}

/// Ends a PNG whose bytes are zeros outside one class. `paint(y, run, row)` puts a run into the bytes of a
/// row, and each row's filter is `filter`.
template <typename Paint>
void writeRunRows(PngEncoder& encoder, const ClassRuns& runs, ClassId id, std::uint8_t filter,
                  const std::stop_token& cancel, const Paint& paint)
{
    const auto fill = [&](int top, int count, std::span<std::uint8_t> rows) {
        throwIfCancelled(cancel);
        std::ranges::fill(rows, 0);
        for (int y = top; y < top + count; ++y) {
            std::uint8_t* row = &rows[rows.size() / count * (y - top)];
            row[0] = filter;
            for (const ClassRuns::Run& run : runs.row(y, id)) {
                paint(y, run, row + 1);
            }
        }
    };
    encoder.writeRows(fill, [&](int top, int count) {
        return std::ranges::all_of(std::views::iota(top, top + count),
                                   [&](int y) { return runs.row(y, id).empty(); });
    });
}

using Rgba = std::array<std::uint8_t, 4>;

/// With the Sub filter, a pixel is stored as its difference from the one to its left. So each counts for its
/// own place, and against the next.
void addDifferences(const Rgba& pixel, std::uint8_t* own, bool hasNext)
{
    for (std::size_t channel = 0; channel < pixel.size(); ++channel) {
        own[channel] += pixel[channel];
    }
    for (std::size_t channel = 0; hasNext && channel < pixel.size(); ++channel) {
        own[pixel.size() + channel] = -pixel[channel];
    }
}

} // namespace

void writeClassPng(QIODevice& device, const ClassMap& classes, bool withTransparency, const ImageFacts& facts,
                   const Provenance& provenance, const std::stop_token& cancel)
{
    const bool indexed = classes.classCount() <= maxClusters;
    const int indexBits = classes.classCount() < 16 ? 4 : 8;
    PngEncoder encoder(device, classes.width(), classes.height(),
                       indexed ? PngEncoder::Kind::Indexed : PngEncoder::Kind::Grey, indexed ? indexBits : 16,
                       provenance);
    encoder.describe(facts.dpi);
    if (indexed) {
        std::vector<Color> palette = classes.colors();
        palette.insert(palette.begin(), Color());
        encoder.writeChunk("PLTE", {palette.front().data(), palette.size() * sizeof(Color)});
    }
    if (indexed && withTransparency) {
        encoder.writeChunk("tRNS", std::array<std::uint8_t, 1>{0});
    }
    const auto packIndexed = indexBits == 4 ? packIndices<2> : packIndices<1>;
    encoder.writeRows([&](int top, int count, std::span<std::uint8_t> rows) {
        throwIfCancelled(cancel);
        std::vector<ClassId> padded(classes.width() + 1);
        const std::size_t length = rows.size() / count;
        for (int y = 0; y < count; ++y) {
            classes.readRow(top + y, std::span(padded).first(classes.width()));
            rows[y * length] = 0;
            (indexed ? packIndexed : packGreys)(padded.data(), rows.subspan(y * length + 1, length - 1));
        }
    });
}

void writeNumberPng(QIODevice& device, const NumberRows& numbers, const ImageFacts& facts,
                    const Provenance& provenance, const std::stop_token& cancel)
{
    if (!std::in_range<std::uint16_t>(numbers.highest)) {
        throw Failure("a PNG holds numbers up to 65535, but " + std::to_string(numbers.highest) +
                      " are needed. A TIFF holds them all");
    }
    PngEncoder encoder(device, numbers.width, numbers.height, PngEncoder::Kind::Grey, 16, provenance);
    encoder.describe(facts.dpi);
    encoder.writeRows([&](int top, int count, std::span<std::uint8_t> rows) {
        throwIfCancelled(cancel);
        std::vector<std::uint32_t> row(numbers.width);
        std::uint8_t* to = rows.data();
        for (int y = top; y < top + count; ++y) {
            numbers.read(y, row);
            *to++ = 0;
            for (const std::uint32_t number : row) {
                qToBigEndian(static_cast<std::uint16_t>(number), std::exchange(to, to + 2));
            }
        }
    });
}

void writeMaskPng(QIODevice& device, const ClassRuns& runs, ClassId id, const ImageFacts& facts,
                  const std::stop_token& cancel)
{
    PngEncoder encoder(device, runs.width(), runs.height(), PngEncoder::Kind::Indexed, 1);
    encoder.describe(facts.dpi);
    encoder.writeChunk("PLTE", std::array<std::uint8_t, 6>{0, 0, 0, 255, 255, 255});
    writeRunRows(encoder, runs, id, noFilter, cancel, [](int /*y*/, ClassRuns::Run run, std::uint8_t* row) {
        for (int x = run.left; x < run.left + run.length; ++x) {
            row[x / 8] |= 0x80U >> (x % 8);
        }
    });
}

void writeCutOutPng(QIODevice& device, const ClassRuns& runs, ClassId id, const Photo& photo,
                    const std::stop_token& cancel)
{
    PngEncoder encoder(device, runs.width(), runs.height(), PngEncoder::Kind::Rgba, 8);
    encoder.describe(photo.facts().dpi);
    writeRunRows(encoder, runs, id, subFilter, cancel, [&](int y, ClassRuns::Run run, std::uint8_t* row) {
        const Color* colors = photo.colors().row(y);
        const std::uint8_t* alphas = photo.hasAlpha() ? photo.alpha().row(y) : nullptr;
        for (int x = run.left; x < run.left + run.length; ++x) {
            const std::uint8_t alpha = alphas != nullptr ? alphas[x] : 255;
            addDifferences({colors[x][0], colors[x][1], colors[x][2], alpha}, row + sizeof(Rgba) * x,
                           x + 1 < runs.width());
        }
    });
}

void writeAlphaPng(QIODevice& device, const Scene& scene, const std::stop_token& cancel)
{
    const int width = scene.photo->width();
    PngEncoder encoder(device, width, scene.photo->height(), PngEncoder::Kind::Grey, 8);
    encoder.describe(scene.photo->facts().dpi);
    encoder.writeRows([&](int top, int count, std::span<std::uint8_t> rows) {
        Buffer<Argb> pixels(static_cast<std::size_t>(width) * count);
        render(scene, {0, static_cast<double>(top), 1, width, count}, pixels.data(), cancel);
        std::uint8_t* to = rows.data();
        for (std::size_t y = 0; std::cmp_less(y, count); ++y) {
            *to++ = 0;
            to = std::ranges::transform(pixels.span().subspan(y * width, width), to, [](Argb pixel) {
                     return pixel >> 24U;
                 }).out;
        }
    });
}

void writeScenePng(QIODevice& device, const Scene& scene, const Box& box, const std::stop_token& cancel)
{
    const int width = box.width;
    PngEncoder encoder(device, width, box.height, PngEncoder::Kind::Rgba, 8);
    encoder.describe(scene.photo->facts().dpi);
    encoder.writeRows([&](int top, int count, std::span<std::uint8_t> rows) {
        Buffer<Argb> pixels(static_cast<std::size_t>(width) * count);
        render(scene, Viewport::of({box.left, box.top + top, width, count}), pixels.data(), cancel);
        std::ranges::transform(pixels.span(), pixels.data(),
                               [](Argb pixel) { return qToBigEndian(std::rotl(pixel, 8)); });
        // A photo compresses better as differences from the pixel to the left; flat colours do not.
        const std::size_t length = rows.size() / count - 1;
        const std::size_t plain = scene.isFlat() ? length : sizeof(Argb);
        for (std::size_t y = 0; std::cmp_less(y, count); ++y) {
            const auto* from = reinterpret_cast<const std::uint8_t*>(&pixels[y * width]);
            std::uint8_t* to = &rows[y * (length + 1)];
            *to++ = scene.isFlat() ? noFilter : subFilter;
            std::transform(from + plain, from + length, from, std::copy_n(from, plain, to), std::minus());
        }
    });
}

} // namespace swarmseg
