#include "core/formats/images/photo_reader.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/memory.h"
#include "core/formats/images/image_format.h"
#include "core/formats/images/vips_reader.h"
#include "core/formats/tiff/tiff_reader.h"

#include <string>

namespace swarmseg {

Image readImage(const Path& file, const PageRequest& request)
{
    try {
        const OpenFile opened(file, withoutWaiting);
        requireRoom(0);
        const std::string loader = loaderOf(opened, file);
        requireRoom(0); // Its plug-ins may have taken what there was.
        return loader == "tiffload" ? readTiff(opened, request) : readWithVips(opened, loader, request);
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    } catch (const std::bad_alloc&) {
        throw Failure("open", file, "there is not enough memory for it");
    }
}

Photo readPhoto(const Path& file, const std::stop_token& cancel)
{
    return readImage(file, {0, cancel}).develop();
}

} // namespace swarmseg
