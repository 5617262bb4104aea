#include "core/formats/images/completeness.h"

#include "core/formats/images/page_request.h"

#include <QFile>
#include <QRegularExpression>
#include <QtEndian>
#include <csetjmp>
#include <cstdio>
#include <jerror.h>
#include <jpeglib.h>

namespace swarmseg {
namespace {

QByteArray contentOf(const OpenFile& file)
{
    return OpenFile(file.alias()).readAll();
}

/// libjpeg reports by calls that must not return. Nothing here has a destructor for the jump to skip.
bool decodesWhole(const QByteArray& bytes, jpeg_decompress_struct& jpeg, jpeg_error_mgr& errors)
{
    std::jmp_buf failed;
    jpeg.err = jpeg_std_error(&errors);
    jpeg.client_data = &failed;
    errors.error_exit = [](j_common_ptr of) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libjpeg is C, so no exception may pass through it
        std::longjmp(*static_cast<std::jmp_buf*>(of->client_data), 1);
    };
    errors.emit_message = [](j_common_ptr of, int level) {
        const int code = of->err->msg_code;
        const bool losesPixels = code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                                 code == JWRN_JPEG_EOF || code == JWRN_MUST_RESYNC ||
                                 code == JWRN_BOGUS_PROGRESSION;
        if (level < 0 && losesPixels) {
            of->err->error_exit(of);
        }
    };
    if (setjmp(failed) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp): as above
        return false;
    }
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.constData()), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    jpeg.scale_denom = 8;
    jpeg_start_decompress(&jpeg);
    JSAMPARRAY row = jpeg.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&jpeg), JPOOL_IMAGE,
                                            jpeg.output_width * jpeg.output_components, 1);
    while (jpeg.output_scanline < jpeg.output_height) {
        jpeg_read_scanlines(&jpeg, row, 1);
    }
    return true;
}

} // namespace

void requireWholeJpeg(const OpenFile& file)
{
    jpeg_decompress_struct jpeg{};
    jpeg_error_mgr errors{};
    const bool isWhole = decodesWhole(contentOf(file), jpeg, errors);
    jpeg_destroy_decompress(&jpeg);
    if (!isWhole) {
        refuseAsDamaged();
    }
}

void requireWholePnm(const OpenFile& file, std::int64_t width, std::int64_t height)
{
    const char kind = file.head(2)[1];
    if (kind < '1' || kind > '3') { // libvips checks the length of the binary kinds.
        return;
    }
    std::int64_t numbers = 0;
    bool inComment = false;
    bool inNumber = false;
    for (const char letter : contentOf(file)) {
        inComment = letter == '#' || (inComment && letter != '\n');
        const bool isDigit = !inComment && letter >= '0' && letter <= '9';
        const bool isBit = kind == '1' && numbers > 3; // Bits need no space between them.
        numbers += isDigit && (!inNumber || isBit) ? 1 : 0;
        inNumber = isDigit;
    }
    const int inHeader = kind == '1' ? 3 : 4;
    if (numbers < inHeader + width * height * (kind == '3' ? 3 : 1)) {
        refuseAsDamaged();
    }
}

void requireWholeBoxes(const OpenFile& file)
{
    OpenFile device(file.alias());
    const auto size = static_cast<quint64>(device.size());
    for (quint64 start = 0; start + 8 <= size;) {
        device.seek(static_cast<qint64>(start));
        const QByteArray header = device.read(16).leftJustified(16, '\0');
        const quint64 shortLength = qFromBigEndian<quint32>(header.constData());
        const quint64 length =
            shortLength == 1 ? qFromBigEndian<quint64>(header.constData() + 8) : shortLength;
        // Phones append other data after the last box, so only those that hold the picture are judged.
        if (length > size - start && (header.mid(4, 4) == "mdat" || header.mid(4, 4) == "meta")) {
            refuseAsDamaged();
        }
        start = length < 8 || length > size - start ? size : start + length;
    }
}

} // namespace swarmseg
