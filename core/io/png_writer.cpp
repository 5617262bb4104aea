// libspng rather than Qt: with packed indices and run-length matching it takes half the time, for a smaller
// file.
#include "core/io/png_writer.h"

#include "core/base/errors.h"
#include "core/render/renderer.h"

#include <QIODevice>
#include <QtEndian>
#include <bit>
#include <spng.h>
#include <zlib.h>

namespace swarmseg {
namespace {

class Encoder {
public:
    Encoder(QIODevice& device, int width, int height, spng_color_type type, int depth)
        : context_(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free)
    {
        const auto write = [](spng_ctx* /*context*/, void* to, void* data, std::size_t size) -> int {
            const auto written =
                static_cast<QIODevice*>(to)->write(static_cast<char*>(data), static_cast<qint64>(size));
            return written < 0 ? SPNG_IO_ERROR : SPNG_OK;
        };
        check(spng_set_png_stream(context_.get(), write, &device));
        spng_ihdr header{};
        header.width = width;
        header.height = height;
        header.bit_depth = depth;
        header.color_type = type;
        check(spng_set_ihdr(context_.get(), &header));
        check(spng_set_option(context_.get(), SPNG_IMG_COMPRESSION_LEVEL, 1));
        check(spng_set_option(context_.get(), SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE));
        if (type != SPNG_COLOR_TYPE_INDEXED) {
            check(spng_set_option(context_.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB));
        }
    }

    void setPalette(const std::vector<Color>& colors, bool firstIsTransparent)
    {
        spng_plte palette{};
        palette.n_entries = colors.size() + 1;
        std::ranges::transform(colors, &palette.entries[1],
                               [](Color color) { return spng_plte_entry{color[0], color[1], color[2], 0}; });
        check(spng_set_plte(context_.get(), &palette));
        if (firstIsTransparent) {
            spng_trns alphas{};
            alphas.n_type3_entries = 1;
            check(spng_set_trns(context_.get(), &alphas));
        }
    }

    /// 16-bit samples are in the machine's byte order.
    void writeRow(std::span<const std::byte> row)
    {
        if (!std::exchange(started_, true)) {
            check(spng_encode_image(context_.get(), nullptr, 0, SPNG_FMT_PNG,
                                    SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
        }
        check(spng_encode_row(context_.get(), row.data(), row.size()));
    }

private:
    static void check(int status)
    {
        if (status != SPNG_OK && status != SPNG_EOI) {
            throw Failure(spng_strerror(status));
        }
    }

    std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context_;
    bool started_ = false;
};

template <std::size_t PerByte>
void packIndices(const ClassId* classes, std::span<std::byte> packed)
{
    for (std::byte& byte : packed) {
        unsigned bits = 0;
        for (std::size_t i = 0; i < PerByte; ++i) {
            bits = bits << (8 / PerByte) | *classes++;
        }
        byte = static_cast<std::byte>(bits);
    }
}

} // namespace

void writeClassPng(QIODevice& device, const ClassMap& classes, bool withTransparency,
                   const std::stop_token& cancel)
{
    const bool indexed = classes.classCount() <= maxClasses;
    const int indexBits = classes.classCount() < 16 ? 4 : 8;
    Encoder encoder(device, classes.width(), classes.height(),
                    indexed ? SPNG_COLOR_TYPE_INDEXED : SPNG_COLOR_TYPE_GRAYSCALE, indexed ? indexBits : 16);
    if (indexed) {
        encoder.setPalette(classes.colors(), withTransparency);
    }
    const std::size_t width = classes.width();
    std::vector<ClassId> padded(width + 1);
    const auto row = std::span(padded).first(width);
    std::vector<std::byte> packed((width * indexBits + 7) / 8);
    for (int y = 0; y < classes.height(); ++y) {
        throwIfCancelled(cancel);
        classes.readRow(y, row);
        (indexBits == 4 ? packIndices<2> : packIndices<1>)(padded.data(), packed);
        encoder.writeRow(indexed ? packed : std::as_bytes(row));
    }
}

void writeScenePng(QIODevice& device, const Scene& scene, const std::stop_token& cancel)
{
    const int width = scene.photo->width();
    const int height = scene.photo->height();
    Encoder encoder(device, width, height, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8);
    const int bandHeight = std::max(1, (1 << 19) / width);
    std::vector<Argb> band(static_cast<std::size_t>(width) * bandHeight);
    for (int top = 0; top < height; top += bandHeight) {
        const int rows = std::min(bandHeight, height - top);
        render(scene, {0, static_cast<double>(top), 1, width, rows}, band.data(), cancel);
        for (std::size_t y = 0; y < static_cast<std::size_t>(rows); ++y) {
            const auto row = std::span(band).subspan(y * width, width);
            std::ranges::transform(row, row.begin(),
                                   [](Argb pixel) { return qToBigEndian(std::rotl(pixel, 8)); });
            encoder.writeRow(std::as_bytes(row));
        }
    }
}

} // namespace swarmseg
