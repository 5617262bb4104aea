#include "core/formats/images/own_pictures.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/open_file.h"
#include "core/formats/tiff/tiff_file.h"

#include <QRegularExpression>
#include <string>

namespace swarmseg {
namespace {

/// Version 0.1 wrote no name into them, but did give the header of the compressed data a chunk of its own.
bool isUnmarkedClassPicture(const Path& file, const std::string& head)
{
    static const QRegularExpression name(R"((^\d+(-.+)?-(mask|cutout)|-labels|-mask)\.png$)");
    return head.contains(std::string("\0\0\0\2IDAT", 8)) &&
           name.match(losslessText(file.filename().native())).hasMatch();
}

} // namespace

bool isOwnPicture(const Path& file)
{
    try {
        const std::string head = OpenFile(file, O_RDONLY | O_NONBLOCK).head(1024);
        const auto hasMark = [&](std::string_view between) {
            return head.contains(std::string(writerKey).append(between).append(writerName));
        };
        if (head.starts_with("II*")) {
            return TiffFile(OpenFile(file)).text(TIFFTAG_SOFTWARE).starts_with(writerName);
        }
        return hasMark({"\0", 1}) || hasMark(": ") || isUnmarkedClassPicture(file, head);
    } catch (const Refusal&) {
        return false;
    }
}

} // namespace swarmseg
