#include "core/formats/images/image_format.h"

#include "core/engine/base/errors.h"
#include "core/formats/tiff/tiff_file.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <gmodule.h>
#include <mutex>
#include <vips/vips8>

namespace swarmseg {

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

namespace {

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

bool isTiff(const std::string& head)
{
    return head.starts_with("II*") || head.starts_with(std::string_view("MM\0*", 4));
}

/// Most kinds are a TIFF whose first picture is a preview.
bool isCameraRaw(const OpenFile& file, const std::string& head, const Path& name)
{
    for (const char* start : {"IIRO", "IIRS", "MMOR", "IIU", "FUJIFILM", "FOVb"}) {
        if (head.starts_with(start)) {
            return true;
        }
    }
    if (!isTiff(head)) {
        return head.substr(4, 7) == "ftypcrx";
    }
    constexpr auto endings = std::to_array<std::string_view>(
        {"dng", "nef", "nrw", "arw", "sr2", "pef", "srw", "3fr", "iiq", "erf", "kdc", "dcr"});
    if (head.substr(8, 2) == "CR" || std::ranges::contains(endings, lowerCaseExtension(name))) {
        return true;
    }
    const TiffFile tiff(file);
    const std::uint8_t* version = nullptr;
    return TIFFGetField(tiff.get(), TIFFTAG_DNGVERSION, &version) != 0 ||
           tiff.photometric() == PHOTOMETRIC_CFA;
}

/// Keeps libvips from loading all its plug-ins when it starts, which takes longer than segmenting a photo. It
/// runs before `main`: else libvips sets the variable itself, and a thread that reads the environment
/// meanwhile may crash.
[[gnu::constructor]] void loadDecodersOnDemand()
{
    g_setenv("VIPSHOME", "/nonexistent", FALSE);
}

} // namespace

std::span<const std::string_view> photoExtensions()
{
    static constexpr auto extensions = std::to_array<std::string_view>(
        {"jpg", "jpeg", "jpe", "jfif", "png", "tif", "tiff", "btf", "tf8", "webp", "heic", "heif",
         "hif", "avif", "jxl", "jp2",  "j2k", "gif", "bmp",  "ppm", "pgm", "pbm",  "pnm",  "pfm"});
    return extensions;
}

/// Only decoders of photos: libvips would also take text as a matrix and hand anything to ImageMagick.
std::string loaderOf(const OpenFile& file, const Path& name)
{
    const std::string head = file.head(32);
    if (isCameraRaw(file, head, name)) {
        throw Refusal("it is camera raw, of which only a small preview could be read. Develop it first, and "
                      "save it as TIFF or JPEG");
    }
    startVips();
    if (head.starts_with("BM") && head.substr(15, 3) == std::string(3, '\0')) {
        loadPlugIns();
        return "magickload";
    }
    if (isTiff(head)) {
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

bool isImageFile(const Path& file)
{
    try {
        return !loaderOf(OpenFile(file, withoutWaiting), file).empty();
    } catch (const Refusal&) {
        return false;
    }
}

} // namespace swarmseg
