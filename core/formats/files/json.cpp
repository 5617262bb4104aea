#include "core/formats/files/json.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/open_file.h"
#include "core/formats/files/text_file.h"

#include <QByteArray>
#include <QJsonDocument>
#include <QJsonParseError>
#include <QtEndian>
#include <cstdint>

namespace swarmseg {

std::string toText(const QJsonObject& object)
{
    return QJsonDocument(object).toJson().toStdString();
}

void readVersionedJson(const std::filesystem::path& file, const std::string& kind, int newestVersion,
                       const std::function<void(const QJsonObject&)>& use)
{
    try {
        const QByteArray text = QByteArray::fromStdString(readTextFile(file));
        QJsonParseError error{};
        const QJsonObject object = QJsonDocument::fromJson(text, &error).object();
        if (error.error != QJsonParseError::NoError) {
            throw Refusal("it is damaged, or not JSON: " + error.errorString().toStdString() + " near line " +
                          std::to_string(text.left(error.offset).count('\n') + 1));
        }
        const int found = object[("swarmseg_" + kind).c_str()].toInt();
        if (found < 1 || found > newestVersion) {
            throw Refusal(found > newestVersion
                              ? "a newer SwarmSeg wrote it, in format " + std::to_string(found)
                              : "it is not a SwarmSeg " + kind);
        }
        use(object);
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    } catch (const InvalidSetting& invalid) {
        const std::string sentence = invalid.what();
        throw Failure("open", file, sentence.substr(0, sentence.size() - 1));
    }
}

std::vector<QJsonObject> readJsonLines(const Path& file)
{
    std::vector<QJsonObject> objects;
    try {
        for (const QByteArray& line : OpenFile(file).readAll().split('\n')) {
            if (const QJsonDocument parsed = QJsonDocument::fromJson(line); parsed.isObject()) {
                objects.push_back(parsed.object());
            }
        }
    } catch (const Refusal&) {
        return {};
    }
    return objects;
}

std::string jsonLine(const QJsonObject& object)
{
    return '\n' + QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

void requireThat(bool condition, const std::string& need)
{
    if (!condition) {
        throw Refusal("it is damaged: " + need);
    }
}

Color colorFrom(const QJsonValue& value, const std::string& place)
{
    const auto color = fromHex(textFrom(value));
    requireThat(color.has_value(), place + " needs a \"color\" such as #a0c040");
    return color.value_or(Color());
}

std::vector<Color> colorsFrom(const QJsonValue& list, const std::string& place)
{
    return listFrom(list, [&](const QJsonValue& value) { return colorFrom(value, place); });
}

template <typename Number>
QJsonValue packedJson(const std::vector<Number>& numbers)
{
    if (numbers.empty()) {
        return "";
    }
    QByteArray bytes(static_cast<qsizetype>(numbers.size() * sizeof(Number)), '\0');
    qToLittleEndian<Number>(numbers.data(), std::ssize(numbers), bytes.data());
    return QString::fromLatin1(qCompress(bytes).toBase64());
}

template <typename Number>
std::vector<Number> unpackedFrom(const QJsonValue& value)
{
    const QByteArray compressed = QByteArray::fromBase64(value.toString().toLatin1());
    if (compressed.isEmpty()) {
        return {};
    }
    // Qt allocates whatever size the first four bytes claim.
    constexpr quint32 maxBytes = 16 << 20;
    const bool plausible =
        compressed.size() > 4 && qFromBigEndian<quint32>(compressed.constData()) <= maxBytes;
    const QByteArray bytes = plausible ? qUncompress(compressed) : QByteArray();
    requireThat(!bytes.isEmpty() && bytes.size() % sizeof(Number) == 0,
                "a packed list of numbers cannot be read");
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    qFromLittleEndian<Number>(bytes.constData(), std::ssize(numbers), numbers.data());
    return numbers;
}

template QJsonValue packedJson(const std::vector<float>&);
template QJsonValue packedJson(const std::vector<std::uint16_t>&);
template QJsonValue packedJson(const std::vector<std::int64_t>&);
template std::vector<float> unpackedFrom(const QJsonValue&);
template std::vector<std::uint16_t> unpackedFrom(const QJsonValue&);
template std::vector<std::int64_t> unpackedFrom(const QJsonValue&);

} // namespace swarmseg
