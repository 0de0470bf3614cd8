# Ties go to the second input: between tiles, and within a thread.
fault(tiles-split-ties reference device_merge.h
  [[order.less(order.code(keys.second[j]), order.code(keys.first[i]))]]
  [[!order.less(order.code(keys.first[i]), order.code(keys.second[j]))]])
fault(ties-from-second reference device_merge.h
  [[order.less(second_code, first_code)]] [[!order.less(first_code, second_code)]])

# The highest key stands for the end of the first input.
fault(highest-key-as-sentinel reference device_merge.h
  [[first >= tile.first_length || order.less(second_code, first_code)]]
  [[order.less(second_code, first >= tile.first_length ? highest_code : first_code)]])

# The search assumes that the second input is at least as long as the outputs before the split.
fault(short-second-input bounds device_merge.h [[outputs - smaller(outputs, second_n);]] [[second_n * 0;]])

fault(zeros-apart reference device_merge.h [[&& !(order.floating && right == order.sign && left + 1 == right)]] "")

# Negative floats are merged as if they were integers.
fault(floats-as-integers reference device_merge.h [[order.floating && negative ?]] [[negative && false ?]])

fault(no-barrier-before-output race device_merge.h [[__syncthreads(); // the inputs have been read]] "")
