#include "core/formats/images/photo_reader.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/open_file.h"
#include "core/formats/images/srgb_conversion.h"

#include <algorithm>
#include <cstring>
#include <gmodule.h>
#include <mutex>

using vips::VImage;

namespace swarmseg {
namespace {

void startVips()
{
    static std::once_flag once;
    std::call_once(once, [] {
        if (VIPS_INIT("swarmseg") != 0) {
            throw Failure(std::string("Cannot start libvips: ") + vips_error_buffer());
        }
        vips_cache_set_max(0); // Or an edited file reopens as it was.
        // Decoders warn about harmless oddities; what matters arrives as an error.
        g_log_set_handler(
            "VIPS", G_LOG_LEVEL_WARNING, [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {},
            nullptr);
    });
}

/// For BMP, HEIC, AVIF and JPEG XL. Loading one again does nothing.
void loadPlugIns()
{
    static std::once_flag once;
    std::call_once(once, [] {
        const std::string folder = SWARMSEG_VIPS_LIBDIR "/vips-modules-" + std::to_string(vips_version(0)) +
                                   "." + std::to_string(vips_version(1));
        for (const char* name : {"/vips-heif", "/vips-jxl", "/vips-magick"}) {
            g_module_open((folder + name).c_str(), G_MODULE_BIND_LAZY);
        }
    });
}

constexpr int withoutWaiting = O_RDONLY | O_NONBLOCK; // A pipe with a photo's name must not hang a batch.

/// Only decoders of photos: libvips would also take text as a matrix and hand anything to ImageMagick.
std::string chooseLoader(const OpenFile& file)
{
    const std::string head = file.head(32);
    if (head.starts_with("BM") && head.substr(15, 3) == std::string(3, '\0')) {
        loadPlugIns();
        return "magickload";
    }
    if (head.starts_with("II*") || head.starts_with(std::string_view("MM\0*", 4))) {
        return "tiffload"; // libvips does not know a TIFF whose directory was cut off.
    }
    for (const char* loader : {"jpegload", "pngload", "webpload", "gifload", "tiffload", "ppmload",
                               "heifload", "jxlload", "jp2kload"}) {
        if (loader == std::string_view("heifload")) {
            loadPlugIns();
        }
        if (vips_type_find("VipsForeignLoad", loader) != 0 &&
            vips_foreign_is_a(loader, file.alias().c_str()) != 0) {
            return loader;
        }
    }
    throw Refusal("it is not an image in a known format (JPEG, PNG, TIFF, WebP, HEIC, AVIF, JPEG XL, "
                  "JPEG 2000, GIF, BMP, PNM)");
}

/// libvips and ImageMagick read options out of names such as "scan[2].tif", so they get the alias.
VImage openImage(const OpenFile& file, const std::string& loader)
{
    const std::string name = (loader == "magickload" ? "bmp:" : "") + file.alias();
    VImage image;
    VImage::call(loader.c_str(), VImage::option()
                                     ->set("filename", name.c_str())
                                     ->set("access", VIPS_ACCESS_SEQUENTIAL)
                                     ->set("fail_on", VIPS_FAIL_ON_TRUNCATED)
                                     ->set("out", &image));
    if (std::int64_t{image.width()} * image.height() > Photo::maxPixels) {
        throw Refusal("at " + std::to_string(image.width()) + " x " + std::to_string(image.height()) +
                      " pixels it is too large; the limit is " +
                      std::to_string(Photo::maxPixels / 1'000'000) + " megapixels");
    }
    return image;
}

/// Puts decoded strips straight where they belong in the upright photo, so turning needs no second copy.
class UprightSink {
public:
    UprightSink(const VImage& image, int orientation, std::stop_token cancel)
        : image_(image), turned_(orientation >= 5), cancel_(std::move(cancel))
    {
        const int width = turned_ ? image.height() : image.width();
        const int height = turned_ ? image.width() : image.height();
        colors_ = {width, height};
        if (image.bands() == 4) {
            alpha_ = {width, height};
        }
        const bool mirrored = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
        const bool flipped = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
        origin_ = (mirrored ? width - 1 : 0) + (flipped ? std::ptrdiff_t{height - 1} * width : 0);
        stepX_ = mirrored ? -1 : 1;
        stepY_ = flipped ? -width : width;
        if (turned_) {
            std::swap(stepX_, stepY_);
        }
    }

    Photo decode(std::optional<int> whiteLevel) &&
    {
        const auto take = [](VipsRegion* region, void* /*thread*/, void* self, void* /*unused*/,
                             gboolean* stop) {
            auto& sink = *static_cast<UprightSink*>(self);
            sink.place(*region);
            *stop = static_cast<gboolean>(sink.cancel_.stop_requested());
            return 0;
        };
        if (vips_sink(image_.get_image(), nullptr, take, nullptr, this, nullptr) != 0) {
            throw vips::VError();
        }
        throwIfCancelled(cancel_);
        return Photo(std::move(colors_), std::move(alpha_), whiteLevel);
    }

private:
    void place(const VipsRegion& region)
    {
        const VipsRect& area = region.valid;
        const std::ptrdiff_t bands = alpha_.empty() ? 3 : 4;
        // Narrow columns keep the rows that a turn writes to in the cache.
        const int span = turned_ ? 32 : area.width;
        Color* const colors = colors_.row(0);
        std::uint8_t* const alpha = alpha_.row(0);
        const std::ptrdiff_t step = stepX_;
        for (int left = 0; left < area.width; left += span) {
            const int count = std::min(span, area.width - left);
            for (int y = 0; y < area.height; ++y) {
                const std::uint8_t* from = region.data + std::ptrdiff_t{y} * region.bpl + left * bands;
                std::ptrdiff_t to = origin_ + (area.left + left) * step + (area.top + y) * stepY_;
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

    VImage image_;
    bool turned_;
    std::stop_token cancel_;
    Raster<Color> colors_;
    Raster<std::uint8_t> alpha_;
    std::ptrdiff_t origin_;
    std::ptrdiff_t stepX_;
    std::ptrdiff_t stepY_;
};

} // namespace

void loadDecodersOnDemand()
{
    g_setenv("VIPSHOME", "/nonexistent", FALSE); // Where libvips looks for its plug-ins.
}

std::span<const std::string_view> photoExtensions()
{
    static constexpr auto extensions = std::to_array<std::string_view>(
        {"jpg", "jpeg", "jpe", "jfif", "png", "tif", "tiff", "btf", "tf8", "webp", "heic", "heif",
         "hif", "avif", "jxl", "jp2",  "j2k", "gif", "bmp",  "ppm", "pgm", "pbm",  "pnm",  "pfm"});
    return extensions;
}

bool isImageFile(const std::filesystem::path& file)
{
    try {
        const OpenFile opened(file, withoutWaiting);
        startVips();
        return !chooseLoader(opened).empty();
    } catch (const Refusal&) {
        return false;
    }
}

Photo readPhoto(const std::filesystem::path& file, const std::stop_token& cancel,
                std::optional<int> whiteLevel)
{
    constexpr const char* noMemory = "there is not enough memory for it";
    try {
        const OpenFile opened(file, withoutWaiting);
        requireRoom(0);
        startVips();
        const std::string loader = chooseLoader(opened);
        requireRoom(0); // Its plug-ins may have taken what there was.
        const SrgbImage image = toSrgb([&] { return openImage(opened, loader); }, whiteLevel);
        const int orientation = vips_image_get_orientation(image.pixels.get_image());

        return UprightSink(image.pixels, orientation, cancel).decode(image.whiteLevel);
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    } catch (const std::bad_alloc&) {
        throw Failure("open", file, noMemory);
    } catch (const vips::VError& error) {
        const std::string cause = error.what();
        const bool lacksMemory = cause.find("memory") != std::string::npos;
        vips_error_clear();
        throw Failure("open", file, lacksMemory ? noMemory : "the file is truncated or damaged");
    }
}

} // namespace swarmseg
