#include "core/formats/files/linked_file.h"

#include "core/formats/files/open_file.h"

#include <QByteArray>
#include <QIODevice>
#include <QString>
#include <cstdint>
#include <filesystem>
#include <isa-l/crc64.h>

namespace swarmseg {
std::string checksumOf(const Path& file)
{
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) {
        return {};
    }
    try {
        OpenFile device(file);
        constexpr qint64 chunkSize = 1 << 18;
        std::uint64_t crc = 0;
        for (QByteArray chunk = device.read(chunkSize); !chunk.isEmpty(); chunk = device.read(chunkSize)) {
            crc =
                crc64_ecma_refl(crc, reinterpret_cast<const unsigned char*>(chunk.constData()), chunk.size());
        }
        return QString("%1-%2").arg(device.size()).arg(crc, 0, 16).toStdString();
    } catch (const Refusal&) {
        return {};
    }
}

LinkedFile LinkedFile::to(const Path& file)
{
    return {resolvedIn(std::filesystem::current_path(), file), checksumOf(file)};
}

void LinkedFile::check() const
{
    if (!checksum.empty()) {
        if (const std::string now = checksumOf(path); now != checksum) {
            throw BrokenLink(*this, !now.empty());
        }
    }
}

Path relativeTo(const Path& folder, const Path& file)
{
    // As it is spelled if that leads there, so that a link inside the folder moves with it.
    const Path spelled =
        std::filesystem::absolute(file).lexically_normal().lexically_relative(folder.lexically_normal());
    return realPath(folder / spelled) == realPath(file) ? spelled
                                                        : realPath(file).lexically_relative(realPath(folder));
}

Path resolvedIn(const Path& folder, const Path& relative)
{
    // ".." out of a linked folder does not lead where its spelling says.
    const Path joined = folder / relative;
    return realPath(joined.lexically_normal()) == realPath(joined) ? joined.lexically_normal()
                                                                   : realPath(joined);
}

} // namespace swarmseg
