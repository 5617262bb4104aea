#include "ui/canvas/inspector.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QVBoxLayout>

namespace swarmseg {

Inspector::Inspector(QWidget* parent) : QWidget(parent), canvas_(new Canvas(camera_)), caption_(hintLabel())
{
    canvas_->setAccessibleName(tr("The chosen photo and its classes"));
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    clear();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(canvas_, 1);
    layout->addWidget(caption_);
    connect(&reading_, &Jobs::failed, this, [this](const QString& message) {
        canvas_->setScene({});
        caption_->setText(message);
    });
}

void Inspector::clear()
{
    reading_.cancel();
    canvas_->setScene({});
    caption_->setText(tr("Click a row to inspect that photo."));
}

void Inspector::inspect(const GivenRecipe& recipe, const std::filesystem::path& file)
{
    reading_.replace([this, recipe, file](const Job& job) {
        job.post([this, file,
                  scene = reopen(projectOfBatch(recipe, file), job.cancel).finishedScene({}, job.cancel)] {
            camera_.reset({scene.photo->width(), scene.photo->height()});
            canvas_->setScene(scene, Scene{scene.photo});
            caption_->setText(tr("%1: drag the line. Double-click the row to open it on the Segment page.")
                                  .arg(toQString(file.filename())));
        });
    });
}

} // namespace swarmseg
