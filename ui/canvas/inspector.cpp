#include "ui/canvas/inspector.h"

#include "core/image/photo_reader.h"
#include "core/segmentation/photo_data.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QVBoxLayout>

namespace swarmseg {

Inspector::Inspector(QWidget* parent)
    : QWidget(parent),
      canvas_(new Canvas(camera_)),
      caption_(hintLabel(tr("Click a row to inspect that photo.")))
{
    canvas_->setAccessibleName(tr("The chosen photo and its classes"));
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(canvas_, 1);
    layout->addWidget(caption_);
    connect(&reading_, &Jobs::failed, this, [this](const QString& message) {
        canvas_->setScene({});
        caption_->setText(message);
    });
}

void Inspector::inspect(const Recipe& recipe, const std::filesystem::path& file)
{
    reading_.replace([this, recipe, file](const Job& job) {
        const PhotoData photo(readPhoto(file, job.cancel, recipe.whiteLevelToRead()), file);
        const Run run = segment(photo, recipe.settingsFor(*photo.picture()), {job.cancel});
        job.post([this, file,
                  scene = Scene{photo.picture(),
                                recipe.edits().legendOf(run).applyTo(photo.classMap(run.segmentation))}] {
            camera_.reset({scene.photo->width(), scene.photo->height()});
            canvas_->setScene(scene, Scene{scene.photo});
            caption_->setText(tr("%1: drag the line. Double-click the row to edit it on the Segment page.")
                                  .arg(toQString(file.filename())));
        });
    });
}

} // namespace swarmseg
