# Head flags computed in place. An H100 hides this at small sizes.
fault(in-place race heads.cu [[stage_if(call.inplace,]] [[stage_if(false,]])

fault(nans-equal reference keys.h [[is_nan ||]] "")
fault(zeros-differ reference keys.h [[&& !both_zero]] "")
