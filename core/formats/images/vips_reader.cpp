#include "core/formats/images/vips_reader.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/completeness.h"
#include "core/formats/images/left_out.h"
#include "core/formats/images/srgb_conversion.h"
#include "core/formats/images/upright.h"

#include <QRegularExpression>
#include <QString>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stop_token>
#include <sys/resource.h>
#include <tuple>

namespace swarmseg {
namespace {

using vips::VImage;

/// libvips and ImageMagick read options out of names such as "scan[2].tif", so they get the alias.
VImage openImage(const OpenFile& file, const std::string& loader, int page, VipsFailOn failOn)
{
    const std::string name = (loader == "magickload" ? "bmp:" : "") + file.alias();
    VImage image;
    vips::VOption* options = VImage::option()
                                 ->set("filename", name.c_str())
                                 ->set("access", VIPS_ACCESS_SEQUENTIAL)
                                 ->set("fail_on", failOn)
                                 ->set("out", &image);
    VImage::call(loader.c_str(), page > 0 ? options->set("page", page) : options);
    requireWithinLimits(image.width(), image.height(), image.bands());
    return image;
}

/// Calls `place` with each decoded strip, on any thread.
template <typename Place>
void forEachStrip(const VImage& image, const std::stop_token& cancel, const Place& place)
{
    auto work = std::tie(place, cancel);
    const auto take = [](VipsRegion* region, void* /*thread*/, void* given, void* /*unused*/,
                         gboolean* stop) {
        const auto& [use, token] = *static_cast<decltype(work)*>(given);
        use(*region);
        *stop = static_cast<gboolean>(token.stop_requested());
        return 0;
    };
    if (vips_sink(image.get_image(), nullptr, take, nullptr, &work, nullptr) != 0) {
        throw vips::VError();
    }
    throwIfCancelled(cancel);
}

void placeColors(const VipsRegion& region, const Upright& upright, Color* colors, std::uint8_t* alpha)
{
    const VipsRect& area = region.valid;
    const std::ptrdiff_t bands = alpha == nullptr ? 3 : 4;
    // Narrow columns keep the rows that a turn writes to in the cache.
    const int span = upright.turned ? 32 : area.width;
    const std::ptrdiff_t step = upright.stepX;
    for (int left = 0; left < area.width; left += span) {
        const int count = std::min(span, area.width - left);
        for (int y = 0; y < area.height; ++y) {
            const std::uint8_t* from = region.data + std::ptrdiff_t{y} * region.bpl + left * bands;
            std::ptrdiff_t to = upright.offsetOf(area.left + left, area.top + y);
            if (step == 1 && bands == 3) {
                std::memcpy(colors + to, from, count * sizeof(Color));
                continue;
            }
            for (int x = 0; x < count; ++x, from += bands, to += step) {
                std::memcpy(colors + to, from, sizeof(Color));
                if (bands == 4) {
                    alpha[to] = from[3];
                }
            }
        }
    }
}

Photo decodePicture(VImage image, const Upright& upright, const std::stop_token& cancel)
{
    if (image.bands() < 3) {
        image = VImage::bandjoin({image[0], image[0], image});
    }
    Raster<Color> colors(upright.width, upright.height);
    Raster<std::uint8_t> alpha =
        image.bands() == 4 ? Raster<std::uint8_t>(upright.width, upright.height) : Raster<std::uint8_t>();
    forEachStrip(image, cancel, [&](const VipsRegion& region) {
        placeColors(region, upright, colors.row(0), alpha.empty() ? nullptr : alpha.row(0));
    });
    return Photo(std::move(colors), std::move(alpha));
}

Bands decodeBands(const VImage& image, const Upright& upright, const std::stop_token& cancel)
{
    const auto decodeAs = [&](const Bands::Plane& kind, VipsBandFormat format) {
        PlaneWriter planes(kind, image.bands(), upright);
        forEachStrip(image.cast(format), cancel, [&](const VipsRegion& region) {
            const VipsRect& area = region.valid;
            for (int y = 0; y < area.height; ++y) {
                planes.put(region.data + std::ptrdiff_t{y} * region.bpl, 0, image.bands(), area.left,
                           area.top + y, area.width);
            }
        });
        return Bands{std::move(planes).finish(),
                     image.bands() == 3 || image.bands() == 4 ? Bands::Layout::Srgb : Bands::Layout::Samples};
    };
    switch (image.format()) {
    case VIPS_FORMAT_UCHAR:
        return decodeAs(Raster<std::uint8_t>(), VIPS_FORMAT_UCHAR);
    case VIPS_FORMAT_USHORT:
        return decodeAs(Raster<std::uint16_t>(), VIPS_FORMAT_USHORT);
    case VIPS_FORMAT_CHAR:
    case VIPS_FORMAT_SHORT:
        return decodeAs(Raster<std::int16_t>(), VIPS_FORMAT_SHORT);
    default:
        return decodeAs(Raster<float>(), VIPS_FORMAT_FLOAT);
    }
}

std::optional<double> numberIn(const VImage& image, const char* field)
{
    return image.get_typeof(field) != 0 ? std::optional(image.get_double(field)) : std::nullopt;
}

/// libvips gives one pixel a millimetre or 72 an inch where the file says nothing, and so do most programs.
std::optional<PixelDensity> dpiOf(const VImage& image)
{
    const auto perInch = [](double perMillimetre) {
        const double exact = millimetresInInch * perMillimetre; // PNG holds whole pixels a metre.
        return std::abs(exact - std::round(exact)) < 0.02 ? std::round(exact) : exact;
    };
    const PixelDensity dpi{perInch(image.xres()), perInch(image.yres()), "inch"};
    return image.xres() > 1 && image.yres() > 1 && dpi.across != 72 ? std::optional(dpi) : std::nullopt;
}

class VipsPageReader {
public:
    VipsPageReader(const OpenFile& file, std::string loader, const PageRequest& request,
                   const std::optional<ImageFacts>& facts)
        : file_(file), loader_(std::move(loader)), request_(request), tiffFacts_(facts)
    {
    }

    Image read(VipsFailOn failOn) const
    {
        ImageFacts facts = tiffFacts_.value_or(ImageFacts());
        VImage stored = openImage(file_, loader_, tiffFacts_ ? request_.page : 0, failOn);
        if (!tiffFacts_) {
            facts = factsOf(stored);
            requirePage(request_.page, facts.pageCount);
            stored = request_.page > 0 ? openImage(file_, loader_, request_.page, failOn) : stored;
        }
        if (loader_ == "ppmload") {
            requireWholePnm(file_, stored.width(), stored.height());
        }
        const std::optional<ColorTags> tags = loader_ == "heifload" ? colorTagsOf(file_) : std::nullopt;
        if (tags && tags->isHdr()) {
            facts.notes.emplace_back("This is an HDR photo; highlights above ordinary white are clipped.");
        }
        const Upright upright(stored.width(), stored.height(),
                              vips_image_get_orientation(stored.get_image()));
        if (upright.turned && facts.dpi) {
            std::swap(facts.dpi->across, facts.dpi->down);
        }

        const VImage image = toSrgb(stored, tags);
        const std::optional<double> white = whiteLevelOf(stored);
        if (image.format() == VIPS_FORMAT_UCHAR && white.value_or(255) == 255 && image.bands() <= 4) {
            return Image(decodePicture(image, upright, request_.cancel), facts);
        }
        Bands bands = decodeBands(image, upright, request_.cancel);
        bands.whiteLevel = white;
        Raster<std::uint8_t> alpha = bands.count() == 2 || bands.count() == 4
                                         ? takeAlpha(bands, bands.count() - 1)
                                         : Raster<std::uint8_t>();
        leaveOutMissing(bands, std::nullopt, alpha);
        return {std::move(bands), std::move(alpha), facts};
    }

private:
    ImageFacts factsOf(const VImage& image) const
    {
        const bool hasPages =
            loader_ != "jp2kload" && loader_ != "magickload"; // There they are sizes of one picture.
        ImageFacts facts{.dpi = dpiOf(image),
                         .page = request_.page,
                         .pageCount = hasPages ? vips_image_get_n_pages(image.get_image()) : 1,
                         .pageWord = loader_ == "heifload" ? "picture" : "frame"};
        if (loader_ == "pngload" && file_.head(256).contains(std::string("\0\0\0\10acTL", 8))) {
            facts.notes.emplace_back("This PNG is an animation, of which only the first frame can be read.");
        }
        return facts;
    }

    std::optional<double> whiteLevelOf(const VImage& stored) const
    {
        if (stored.format() == VIPS_FORMAT_USHORT &&
            (loader_ == "heifload" || stored.get_typeof(VIPS_META_ICC_NAME) != 0)) {
            return 65'535; // A photo for certain.
        }
        const std::optional<double> maxValue =
            loader_ == "ppmload" ? numberIn(stored, "ppm-max-value") : std::nullopt;
        // Instruments write 65535 whatever they measure, and libvips widens bitmaps by itself.
        const bool isBitmap = file_.head(2)[1] == '1' || file_.head(2)[1] == '4';
        return maxValue > 0 && maxValue < 65'535 && !isBitmap ? maxValue : std::nullopt;
    }

    const OpenFile& file_;
    std::string loader_;
    const PageRequest& request_;
    const std::optional<ImageFacts>& tiffFacts_;
};

[[noreturn]] void refuseFor(const vips::VError& error, const OpenFile& file, const std::string& loader)
{
    const QString cause = QString(error.what()).trimmed();
    vips_error_clear();
    if (loader == "heifload") {
        requireWholeBoxes(file);
    }
    // Decoders also speak of memory when a cut file claims a huge size.
    rlimit limit{};
    const bool isCapped = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    if (cause.contains("out of memory") || (isCapped && cause.contains("memory"))) {
        throw std::bad_alloc();
    }
    static const QRegularExpression lacking(
        "not supported|unsupported|not implemented|not configured|auxiliary image|No decoding plugin|has not "
        "been built",
        QRegularExpression::CaseInsensitiveOption);
    const QString line = cause.split('\n').filter(lacking).value(0);
    if (line.isEmpty()) {
        refuseAsDamaged();
    }
    throw Refusal(loader == "heifload"
                      ? "the installed version of libheif cannot decode it; photos of recent phones need "
                        "1.18 or later. Save it as JPEG, or update libheif"
                      : "it uses something that the decoder lacks (" + line.section(": ", -1).toStdString() +
                            ")");
}

} // namespace

Image readWithVips(const OpenFile& file, const std::string& loader, const PageRequest& request,
                   const std::optional<ImageFacts>& facts)
{
    const VipsPageReader reader(file, loader, request, facts);
    try {
        if (loader == "jpegload") {
            try {
                return reader.read(VIPS_FAIL_ON_WARNING);
            } catch (
                const vips::VError&) { // libjpeg only warns of a hole, and also of much that is harmless.
                vips_error_clear();
                requireWholeJpeg(file);
            }
        }
        return reader.read(loader == "tiffload" ? VIPS_FAIL_ON_ERROR : VIPS_FAIL_ON_TRUNCATED);
    } catch (const vips::VError& error) {
        refuseFor(error, file, loader);
    }
}

} // namespace swarmseg
