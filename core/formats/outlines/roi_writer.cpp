// The layout of a ROI is described in ImageJ's ij/io/RoiDecoder.java. All numbers are big-endian.
#include "core/formats/outlines/roi_writer.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/outlines/rings.h"

#include <QBuffer>
#include <QtEndian>
#include <format>
#include <minizip/zip.h>

namespace swarmseg {
namespace {

class RoiBytes {
public:
    static constexpr std::size_t headerSize = 64;

    template <typename Number>
    void set(std::size_t offset, auto value)
    {
        qToBigEndian(static_cast<Number>(value), &bytes[offset]);
    }

    template <typename Number>
    void append(auto value)
    {
        bytes.append(sizeof(Number), '\0');
        set<Number>(bytes.size() - sizeof(Number), value);
    }

    std::string bytes = "Iout" + std::string(headerSize - 4, '\0');
};

enum RoiField : std::size_t {
    Version = 4,
    Type = 6,
    Top = 8,
    Left = 10,
    Bottom = 12,
    Right = 14,
    CornerCount = 16,
    PathLength = 36,
    StrokeColor = 40,
    SecondHeader = 60,
    // These count from the start of the second header.
    NameOffset = 16,
    NameLength = 20
};

/// As the wand tool makes one, so that ImageJ measures the same perimeter.
void appendTraced(RoiBytes& roi, const Polygon& ring, const Box& box)
{
    constexpr int tracedType = 8;
    roi.set<std::uint8_t>(Type, tracedType);
    roi.set<std::uint16_t>(CornerCount, ring.size());
    for (const Corner corner : ring) {
        roi.append<std::uint16_t>(corner.x - box.left);
    }
    for (const Corner corner : ring) {
        roi.append<std::uint16_t>(corner.y - box.top);
    }
}

/// A path of Java's, for a shape with holes or in several parts.
void appendComposite(RoiBytes& roi, const std::vector<Polygon>& rings)
{
    constexpr int rectangleType = 1;
    enum Verb { MoveTo = 0, LineTo = 1, Close = 4 };
    roi.set<std::uint8_t>(Type, rectangleType);
    for (const Polygon& ring : rings) {
        for (const Corner& corner : ring) {
            roi.append<float>(&corner == ring.data() ? MoveTo : LineTo);
            roi.append<float>(corner.x);
            roi.append<float>(corner.y);
        }
        roi.append<float>(Close);
    }
    roi.set<std::uint32_t>(PathLength, (roi.bytes.size() - RoiBytes::headerSize) / sizeof(float));
}

std::string roiOf(const Outlined& outlined)
{
    constexpr int version = 228;
    const Box box = boxOf(outlined.shape);
    const std::vector<Polygon> rings = ringsOf(outlined.shape);
    RoiBytes roi;
    roi.set<std::uint16_t>(Version, version);
    for (const auto& [field, value] : {std::pair(Top, box.top),
                                       {Left, box.left},
                                       {Bottom, box.top + box.height},
                                       {Right, box.left + box.width}}) {
        roi.set<std::uint16_t>(field, value);
    }
    roi.set<std::uint32_t>(StrokeColor, 0xFF00'0000 | packed(outlined.color));
    const bool isSimple = rings.size() == 1 && std::in_range<std::int16_t>(rings.front().size()) &&
                          std::in_range<std::int16_t>(std::max(box.left + box.width, box.top + box.height));
    isSimple ? appendTraced(roi, rings.front(), box) : appendComposite(roi, rings);

    const std::size_t second = roi.bytes.size();
    const QString name = printableText(outlined.name);
    roi.bytes.append(RoiBytes::headerSize, '\0');
    roi.set<std::uint32_t>(SecondHeader, second);
    roi.set<std::uint32_t>(second + NameOffset, roi.bytes.size());
    roi.set<std::uint32_t>(second + NameLength, name.size());
    for (const QChar unit : name) {
        roi.append<std::uint16_t>(unit.unicode());
    }
    return roi.bytes;
}

/// Lets minizip write into a buffer, since it goes back to complete each header.
zlib_filefunc64_def zipAccessTo(QBuffer& buffer)
{
    zlib_filefunc64_def access{};
    access.opaque = &buffer;
    access.zopen64_file = [](void* opaque, const void* /*name*/, int /*mode*/) { return opaque; };
    access.zwrite_file = [](void* opaque, void* /*stream*/, const void* bytes, uLong size) -> uLong {
        return static_cast<QBuffer*>(opaque)->write(static_cast<const char*>(bytes),
                                                    static_cast<qint64>(size));
    };
    access.ztell64_file = [](void* opaque, void* /*stream*/) -> ZPOS64_T {
        return static_cast<QBuffer*>(opaque)->pos();
    };
    access.zseek64_file = [](void* opaque, void* /*stream*/, ZPOS64_T offset, int /*fromStart*/) -> long {
        return static_cast<QBuffer*>(opaque)->seek(static_cast<qint64>(offset)) ? 0 : -1;
    };
    access.zclose_file = access.zerror_file = [](void* /*opaque*/, void* /*stream*/) { return 0; };
    return access;
}

} // namespace

void writeRoiSet(QIODevice& device, const OutlineSet& outlines, const std::stop_token& cancel)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    zlib_filefunc64_def access = zipAccessTo(buffer);
    const std::string comment = outlines.provenance.text();
    const auto close = [&](void* archive) { zipClose(archive, comment.c_str()); };
    std::unique_ptr<void, decltype(close)> archive(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &access),
                                                   close);
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1;
    for (std::size_t index = 0; index < outlines.size; ++index) {
        throwIfCancelled(cancel);
        const Outlined outlined = outlines.at(index);
        const std::string roi = roiOf(outlined);
        const std::string slug =
            outlines.areObjects ? "" : "-" + slugOf(printableText(outlined.name).left(40).toStdString());
        constexpr std::size_t worthPacking = 4096; // Setting up zlib takes longer than a small ROI.
        constexpr uLong nameIsUtf8 = 0x800;
        if (zipOpenNewFileInZip4(archive.get(), std::format("{:04}{}.roi", outlined.number, slug).c_str(),
                                 &info, nullptr, 0, nullptr, 0, nullptr,
                                 roi.size() > worthPacking ? Z_DEFLATED : 0, 1, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                 Z_DEFAULT_STRATEGY, nullptr, 0, 0, nameIsUtf8) != ZIP_OK ||
            zipWriteInFileInZip(archive.get(), roi.data(), roi.size()) != ZIP_OK ||
            zipCloseFileInZip(archive.get()) != ZIP_OK) {
            throw std::bad_alloc();
        }
    }
    archive.reset();
    put(device, {buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
}

} // namespace swarmseg
