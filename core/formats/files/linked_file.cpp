#include "core/formats/files/linked_file.h"

#include <QByteArray>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QString>
#include <cstdint>
#include <filesystem>
#include <isa-l/crc64.h>

namespace swarmseg {
namespace {

/// The size and a CRC-64. Empty unless it is a plain file that can be read.
std::string checksumOf(const Path& file)
{
    QFile device(file);
    if (!QFileInfo(file).isFile() || !device.open(QIODevice::ReadOnly)) {
        return {};
    }
    constexpr qint64 chunkSize = 1 << 18;
    std::uint64_t crc = 0;
    for (QByteArray chunk = device.read(chunkSize); !chunk.isEmpty(); chunk = device.read(chunkSize)) {
        crc = crc64_ecma_refl(crc, reinterpret_cast<const unsigned char*>(chunk.constData()), chunk.size());
    }
    return QString("%1-%2").arg(device.size()).arg(crc, 0, 16).toStdString();
}

/// With every link followed, as far as it exists.
Path realPath(const Path& path)
{
    std::error_code ignored;
    const Path real = std::filesystem::weakly_canonical(path, ignored);
    return real.empty() ? path.lexically_normal() : real;
}

} // namespace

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
