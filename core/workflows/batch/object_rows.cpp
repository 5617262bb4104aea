#include "core/workflows/batch/object_rows.h"

#include "core/formats/files/open_file.h"
#include "core/workflows/batch/batch_files.h"

#include <QCryptographicHash>

namespace swarmseg {
namespace {

constexpr const char* partExtension = ".rows";

void removePartsBut(const std::set<Path>& kept, const Path& folder)
{
    std::error_code ignored;
    for (const Path& part :
         std::vector<Path>(std::from_range, std::filesystem::directory_iterator(folder, ignored))) {
        if (part.extension() == partExtension && !kept.contains(part)) {
            std::filesystem::remove(part, ignored);
        }
    }
    std::filesystem::remove(folder, ignored); // Only if it is empty.
}

} // namespace

ObjectTally ObjectTally::of(const CountedObjects& objects)
{
    const auto sumOf = [&](const MeasuredObjects::AreaMembers* area) {
        Sum sum;
        for (const std::uint32_t shape : objects.shapeOfNumber) {
            if (area == nullptr || area->holds[shape]) {
                sum = {sum.count + 1, sum.pixels + areaOf(objects.all->shapes[shape])};
            }
        }
        return sum;
    };
    return {sumOf(nullptr),
            {std::from_range,
             objects.all->areas | std::views::transform([&](const auto& area) { return sumOf(&area); })}};
}

ObjectRows::ObjectRows(const Path& results) : folder_(results / objectRowsName) {}

Path ObjectRows::partOf(const Path& photo, const std::string& key) const
{
    // The rows spell the photo's name as it was given.
    const QByteArray hash =
        QCryptographicHash::hash(QByteArray::fromStdString(key + photo.native()), QCryptographicHash::Sha1);
    return folder_ / (hash.toHex().toStdString() + partExtension);
}

bool ObjectRows::has(const Path& photo, const std::string& key) const
{
    std::error_code ignored;
    return std::filesystem::exists(partOf(photo, key), ignored);
}

void ObjectRows::add(const ObjectTable& table, const std::string& key, const std::stop_token& cancel) const
{
    createFolder(folder_);
    table.write(partOf(table.photo, key), cancel);
}

void ObjectRows::writeTable(const Path& file, const std::vector<std::pair<Path, std::string>>& photos) const
{
    const std::vector<Path> parts(std::from_range, photos | std::views::transform([&](const auto& photo) {
                                                       return partOf(photo.first, photo.second);
                                                   }));
    writeFile(file, [&](QIODevice& device) {
        const auto isMarked = [](const Path& part) {
            return OpenFile(part).head(byteOrderMark.size()) == byteOrderMark;
        };
        put(device, std::ranges::any_of(parts, isMarked) ? byteOrderMark : "");
        put(device, parts.empty() ? "file,object\n" : "");
        for (const Path& part : parts) {
            const QByteArray bytes = OpenFile(part).readAll();
            const std::string_view text(bytes.constData(), bytes.size());
            put(device, &part == parts.data() ? text.substr(isMarked(part) ? byteOrderMark.size() : 0)
                                              : ObjectTable::withoutHeader(text));
        }
    });
    removePartsBut({std::from_range, parts}, folder_);
}

void ObjectRows::forgetAll() const
{
    removePartsBut({}, folder_);
}

} // namespace swarmseg
