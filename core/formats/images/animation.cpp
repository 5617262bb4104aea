#include "core/formats/images/animation.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/files/output_file.h"
#include "core/formats/images/image_format.h"

#include <cstring>
#include <map>
#include <mutex>
#include <vips/vips8>

namespace swarmseg {
namespace {

/// libvips takes an animation as one tall picture, and asks for its parts roughly in order.
class FrameStrip {
public:
    explicit FrameStrip(const Animation& animation) : animation_(animation) {}

    /// It must not outlive this.
    vips::VImage image()
    {
        vips::VImage strip(vips_image_new());
        const QSize size = animation_.size;
        vips_image_init_fields(strip.get_image(), size.width(),
                               size.height() * static_cast<int>(animation_.milliseconds.size()), 3,
                               VIPS_FORMAT_UCHAR, VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
        const auto generate = [](VipsRegion* region, void*, void* self, void*, gboolean*) {
            return static_cast<FrameStrip*>(self)->fill(*region) ? 0 : -1;
        };
        if (vips_image_pipelinev(strip.get_image(), VIPS_DEMAND_STYLE_FATSTRIP, nullptr) != 0 ||
            vips_image_generate(strip.get_image(), nullptr, generate, nullptr, this, nullptr) != 0) {
            throw vips::VError();
        }
        strip.set("page-height", size.height());
        strip.set("delay", animation_.milliseconds);
        strip.set("loop", 0);
        return strip;
    }

    /// An exception cannot pass through libvips, so it waits here.
    void rethrowIfFailed() const
    {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    bool fill(VipsRegion& region)
    {
        const std::scoped_lock lock(mutex_);
        try {
            const VipsRect& area = region.valid;
            for (int y = area.top; y < area.top + area.height; ++y) {
                const auto [index, row] = std::div(y, animation_.size.height());
                std::memcpy(VIPS_REGION_ADDR(&region, area.left, y),
                            frame(index).constScanLine(row) + std::ptrdiff_t{3} * area.left,
                            std::size_t{3} * area.width);
            }
        } catch (const std::exception&) {
            failure_ = std::current_exception();
        }
        return !failure_;
    }

    const QImage& frame(int index)
    {
        if (!recent_.contains(index)) {
            std::erase_if(recent_, [&](const auto& entry) { return entry.first < index - 2; });
            recent_.emplace(index, animation_.draw(index).convertToFormat(QImage::Format_RGB888));
        }
        return recent_.at(index);
    }

    const Animation& animation_;
    std::mutex mutex_;
    std::map<int, QImage> recent_;
    std::exception_ptr failure_;
};

} // namespace

void checkAnimationName(const Path& file)
{
    if (const std::string extension = lowerCaseExtension(file); extension != "gif" && extension != "webp") {
        throw InvalidSetting("The name of an animation must end in .gif or .webp, but " +
                             inQuotes(file.string()) + " does not.");
    }
}

void writeAnimation(const Path& file, const Animation& animation)
{
    checkAnimationName(file);
    startVips();
    writeFile(file, [&](QIODevice& device) {
        FrameStrip strip(animation);
        try {
            // Dithering would make flat areas flicker.
            VipsBlob* encoded =
                lowerCaseExtension(file) == "gif"
                    ? strip.image().gifsave_buffer(
                          vips::VImage::option()->set("effort", 1)->set("dither", 0.0))
                    : strip.image().webpsave_buffer(vips::VImage::option()->set("effort", 0)->set("Q", 85));
            const std::unique_ptr<VipsArea, void (*)(VipsArea*)> bytes(&encoded->area, vips_area_unref);
            strip.rethrowIfFailed();
            put(device, {static_cast<const char*>(bytes->data), bytes->length});
        } catch (const vips::VError&) {
            vips_error_clear();
            strip.rethrowIfFailed();
            throw Failure("libvips cannot encode the animation");
        }
    });
}

} // namespace swarmseg
